"""HTTP, WebSocket and storage. See docs/api.md."""
