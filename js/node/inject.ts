// Puts our agent into a page. It belongs to the current document: calls fail once the page has navigated.
import { readFile } from 'node:fs/promises';
import type { CDPSession, Page } from 'playwright-core';
import type { AgentLine } from '../agent/line.ts';
import { PixelblameError } from '../runtime/failure.ts';

interface Thrown {
  text: string;
  exception?: { description?: string; value?: unknown };
}

function rethrow({ text, exception }: Thrown): never {
  const cause = String(exception?.description ?? exception?.value ?? text).split('\n')[0];
  throw new PixelblameError('unscriptable', `The page could not be read (${cause}). Check that it is an HTML page.`);
}

/** An expression that resolves to an `AgentLine`. The path holds for bundles in dist/. */
const agentSource = async (): Promise<string> =>
  `(() => { ${await readFile(new URL('agent.js', import.meta.url), 'utf8')}\nreturn pixelblame.start() })()`;

/** Beside the page, where neither its scripts, its CSP nor a test's fake clock can interfere. Chromium only. */
export async function injectIsolated(session: CDPSession): Promise<AgentLine> {
  const [expression, { frameTree }] = await Promise.all([agentSource(), session.send('Page.getFrameTree')]);
  const world = await session.send('Page.createIsolatedWorld', {
    frameId: frameTree.frame.id,
    worldName: 'pixelblame',
  });
  const injected = await session.send('Runtime.evaluate', {
    expression,
    contextId: world.executionContextId,
    awaitPromise: true,
  });
  if (injected.exceptionDetails) rethrow(injected.exceptionDetails);

  return async (method, args) => {
    const { result, exceptionDetails } = await session.send('Runtime.callFunctionOn', {
      objectId: injected.result.objectId,
      functionDeclaration: 'function (method, args) { return this(method, args) }',
      arguments: [{ value: method }, { value: args }],
      awaitPromise: true,
    });
    if (exceptionDetails) rethrow(exceptionDetails);
    return result.value;
  };
}

/** Among the page's own scripts, in any browser. */
export async function injectPlainly(page: Page): Promise<AgentLine> {
  const line = await page.evaluateHandle<AgentLine>(await agentSource());
  return (method, args) => line.evaluate((call, given) => call(given.method, given.args), { method, args });
}
