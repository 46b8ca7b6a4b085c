"""One run of the OpenAI Agents SDK: agent.py default|strict URL SERVER_COMMAND..."""
import asyncio
import sys

from agents import Agent, OpenAIResponsesModel, Runner
from agents.mcp import MCPServerStdio
from openai import AsyncOpenAI

mode, url, command, *args = sys.argv[1:]


async def main():
    model = OpenAIResponsesModel("gpt-5", AsyncOpenAI(base_url=f"{url}/v1", api_key="dummy"))
    async with MCPServerStdio({"command": command, "args": args}, client_session_timeout_seconds=120) as server:
        config = {"convert_schemas_to_strict": mode == "strict"}
        agent = Agent(name="drift", model=model, mcp_servers=[server], mcp_config=config)
        await Runner.run(agent, "Use the tools.", max_turns=1000)


asyncio.run(main())
