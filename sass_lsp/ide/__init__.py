"""Private. Plain functions from a document to plain values, shared by the server and the commands."""
