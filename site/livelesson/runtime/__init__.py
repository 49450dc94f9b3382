"""The bundled runtime: publishing it in a site, and running it under deno at build."""
