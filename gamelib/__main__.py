from gamelib.cli.commands import app

app(prog_name="gamelib")
