"""The live room: what students send, the server that pools it, and the projector's page."""
