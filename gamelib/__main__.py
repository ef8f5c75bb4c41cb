from gamelib.cli import app

app(prog_name="gamelib")
