"""JupyterHub's settings for a class. `gamelib hub` runs it in the class's folder."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from gamelib.course.hub.accounts import Register, run_as
from gamelib.course.room.records import settings_in

c = get_config()  # type: ignore[name-defined]  # noqa: F821
asked, folder = json.loads(os.environ["GAMELIB_HUB"]), Path.cwd()
register, python = Register.of(folder), sys.executable
hub, proxy, room = (f"http://127.0.0.1:{asked['port'] + step}" for step in (1, 2, 3))

c.JupyterHub.ip, c.JupyterHub.port = asked["host"], asked["port"]
c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = hub, proxy
c.JupyterHub.concurrent_spawn_limit = 0  # a class arrives all at once


def enrol_from_the_lms(authenticator: Any, handler: Any, launch: dict[str, Any]) -> dict[str, Any]:
    login = register.enrol(launch["auth_state"].get("name", ""), launch["name"])
    register.save(folder)
    return {"name": login}


if asked["lti"]:
    c.JupyterHub.authenticator_class = "ltiauthenticator.lti13.auth.LTI13Authenticator"
    c.LTI13Authenticator.update(asked["lti"])
    c.Authenticator.allow_all, c.Authenticator.post_auth_hook = True, enrol_from_the_lms
else:  # the hub's default: each account's Linux password
    c.Authenticator.allowed_users = set(register.students)


def copy_the_handouts(login: str) -> None:
    packed = subprocess.check_output(["tar", "-c", "--transform=s,^handouts,course,S", "handouts"])
    run_as(login, "sh", "-c", "cd && tar -x --skip-old-files", input=packed)


async def prepare(spawner: Any) -> None:
    student = register.student(spawner.user.name)
    spawner.environment["GAMELIB_STUDENT"] = json.dumps([student.name, student.id, student.course])
    spawner.environment["JUPYTER_RUNTIME_DIR"] = str(
        Path(f"~{spawner.user.name}/.run").expanduser()
    )
    await asyncio.to_thread(copy_the_handouts, spawner.user.name)


c.Spawner.pre_spawn_hook = prepare
c.Spawner.cmd = ["prlimit", f"--data={asked['bytes']}", python, "-m", "gamelib.course.hub.arrival"]
# Any account could listen in on a kernel's TCP port, but not on a socket in another's home.
c.Spawner.args = ["--KernelManager.transport=ipc", "--MappingKernelManager.cull_idle_timeout=3600"]
c.Spawner.notebook_dir, c.Spawner.default_url = "~/course", "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = c.Spawner.start_timeout = 600
c.Spawner.environment = {
    "GAMELIB_ROOM": f"{room}/services/room/join/{settings_in(folder / 'room').join}",
    "LOKY_MAX_CPU_COUNT": "1",  # so that workers="all" leaves the others their share
    "OMP_NUM_THREADS": "1",
    **asked["environment"],
}

c.JupyterHub.services = [
    {"name": "room", "url": room, "display": False, "command": [python, *asked["room"]]},
    {"name": "culler", "command": [python, "-m", "jupyterhub_idle_culler", "--timeout=3600"]},
]
culling = ["list:users", "read:users:activity", "read:servers", "delete:servers"]
c.JupyterHub.load_roles = [{"name": "culler", "scopes": culling, "services": ["culler"]}]
