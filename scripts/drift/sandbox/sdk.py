"""Shows the mock model what the MCP SDK's client lists, and makes its calls: sdk.py URL SERVER_COMMAND..."""
import asyncio
import json
import sys
from urllib.request import urlopen

from mcp import ClientSession, StdioServerParameters, stdio_client

url, command, *args = sys.argv[1:]


def ask(tools, messages):
    reply = urlopen(f"{url}/chat/completions", json.dumps({"tools": tools, "messages": messages}).encode())
    return json.load(reply)["choices"][0]["message"]["tool_calls"]


async def main():
    server = StdioServerParameters(command=command, args=args)
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        listed = (await session.list_tools()).tools
        tools = [{"name": t.name, "description": t.description, "parameters": t.inputSchema} for t in listed]
        errors = []
        while calls := ask(tools, errors):
            for call in calls:
                try:
                    await session.call_tool(call["function"]["name"], json.loads(call["function"]["arguments"]))
                except Exception as error:
                    errors.append({"tool_call_id": call["id"], "content": repr(error)})


asyncio.run(main())
