// Runs our code beside a page, where neither its scripts nor its CSP can interfere.
import { readFile } from 'node:fs/promises';
import type { CDPSession } from 'playwright-core';
import { PixelblameError } from '../runtime/failure.ts';
import type { Agent } from './in-page/agent.ts';

type Answer<Method extends keyof Agent> = Awaited<ReturnType<Agent[Method]>>;

export type CallAgent = <Method extends keyof Agent>(
  method: Method,
  ...args: Parameters<Agent[Method]>
) => Promise<Answer<Method>>;

/** One string is far cheaper to carry than the protocol's own copy of a large object. */
const CALL = 'async function (method, args) { return JSON.stringify(await this[method](...JSON.parse(args))) }';

interface Thrown {
  text: string;
  exception?: { description?: string; value?: unknown };
}

function rethrow({ text, exception }: Thrown): never {
  const cause = String(exception?.description ?? exception?.value ?? text).split('\n')[0];
  throw new PixelblameError('unscriptable', `The page could not be read (${cause}). Check that it is an HTML page.`);
}

/** The agent belongs to the current document: calls fail once the page has navigated. */
export async function injectAgent(session: CDPSession): Promise<CallAgent> {
  const [source, { frameTree }] = await Promise.all([
    readFile(new URL('cli-agent.js', import.meta.url), 'utf8'),
    session.send('Page.getFrameTree'),
  ]);
  const world = await session.send('Page.createIsolatedWorld', {
    frameId: frameTree.frame.id,
    worldName: 'pixelblame',
  });
  const injected = await session.send('Runtime.evaluate', {
    expression: `${source}\npixelblame.createAgent()`,
    contextId: world.executionContextId,
    awaitPromise: true,
  });
  if (injected.exceptionDetails) rethrow(injected.exceptionDetails);

  return async (method, ...args) => {
    const { result, exceptionDetails } = await session.send('Runtime.callFunctionOn', {
      objectId: injected.result.objectId,
      functionDeclaration: CALL,
      arguments: [{ value: method }, { value: JSON.stringify(args) }],
      awaitPromise: true,
    });
    if (exceptionDetails) rethrow(exceptionDetails);
    return result.value === undefined ? undefined : JSON.parse(result.value);
  };
}
