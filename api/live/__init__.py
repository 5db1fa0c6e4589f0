"""The WebSocket: topics, who may watch them, and sending each change to all who do."""
