"""A player's input to a board, without a browser."""


def send(board, input_type, **details):
    """Deliver the message that the board's JavaScript would send."""
    message = {"method": "custom", "content": {"type": input_type, **details}}
    board.comm.handle_msg({"content": {"data": message}, "buffers": []})
