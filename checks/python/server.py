# The start and the end of a server. The check writes its own tools in place of the line "TOOLS".
import sys
from datetime import datetime, timezone
from decimal import Decimal
from enum import Enum
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import to_json

if "official" in sys.argv:
    from mcp.server.fastmcp import FastMCP
else:
    from fastmcp import FastMCP

mcp = FastMCP("library")


class Cover(str, Enum):
    hard = "hard"
    soft = "soft"


class Shelf(BaseModel):
    row: int


class Topic(BaseModel):
    below: list["Topic"]


class Loan(BaseModel):
    until: datetime


class ZonedLoan(BaseModel):
    until: AwareDatetime


@mcp.tool()
def naive() -> Loan:
    """Lends a book."""
    return Loan(until=datetime.now())


@mcp.tool()
def aware() -> ZonedLoan:
    """Lends a book."""
    return ZonedLoan(until=datetime.now(timezone.utc))


# TOOLS

mcp.run()
