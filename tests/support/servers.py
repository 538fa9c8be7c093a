"""A notebook, served by the protocols' own libraries. Usage: servers.py mcp-stdio | mcp-http PORT | openenv PORT"""

import sys
from typing import Any

notes: dict[str, str] = {}


def add_note(title: str) -> dict[str, str]:
    notes[title] = f"N-{len(notes) + 1}"
    return {"title": title, "id": notes[title]}


def find_note(title: str) -> dict[str, str]:
    return {"title": title, "id": notes[title]}


def serve_mcp(**transport: Any) -> None:
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("notebook", log_level="CRITICAL")
    server.tool()(add_note)
    server.tool()(find_note)
    server.run(**transport)


def serve_openenv(port: int) -> None:
    import uvicorn
    from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app

    class Note(Action):
        title: str

    class Filed(Observation):
        count: int

    class Notebook(Environment):
        def reset(self, seed=None, episode_id=None, **_):
            notes.clear()
            return Filed(count=0)

        def step(self, action, timeout_s=None, **_):
            add_note(action.title)
            return Filed(count=len(notes), reward=0.5, done=len(notes) == 2)

        @property
        def state(self):
            return State()

    uvicorn.run(create_fastapi_app(Notebook, Note, Filed), host="127.0.0.1", port=port, log_level="error")


match sys.argv[1:]:
    case ["mcp-stdio"]:
        serve_mcp()
    case ["mcp-http", port]:
        serve_mcp(transport="streamable-http", host="127.0.0.1", port=int(port))
    case ["openenv", port]:
        serve_openenv(int(port))
