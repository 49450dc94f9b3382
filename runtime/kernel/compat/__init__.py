"""What makes WebAssembly answer as a laptop does."""
