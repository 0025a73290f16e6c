import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** Resolves to the folder's address on this machine. The server does not keep the process alive. */
export async function serveFolder(folder: string, headers: Record<string, string> = {}): Promise<string> {
  const server = createServer((request, response) => {
    // Parsing resolves every `..`, so the path stays inside the folder.
    const path = join(folder, new URL(request.url ?? '', 'http://localhost').pathname.replace(/\/$/, '/index.html'));
    readFile(path).then(
      (body) => response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain', ...headers }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
