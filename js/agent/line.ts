// How a host outside the page talks to the agent in it.
import { PixelblameError } from '../runtime/failure.ts';
import type { ProbeRequest } from '../runtime/generated/protocol.ts';
import type { Agent } from './main.ts';

/** Calls one of the agent's methods. Arguments and answer are JSON, which is far cheaper to carry than a large object. */
export type AgentLine = (method: keyof Agent, args: string) => Promise<string | undefined>;

export class RemoteAgent {
  readonly #line: AgentLine;

  constructor(line: AgentLine) {
    this.#line = line;
  }

  async call<Method extends keyof Agent>(
    method: Method,
    ...args: Parameters<Agent[Method]>
  ): Promise<Awaited<ReturnType<Agent[Method]>>> {
    return JSON.parse((await this.#line(method, JSON.stringify(args))) ?? 'null');
  }

  async ask(request: ProbeRequest): Promise<unknown> {
    const { answer, failure } = await this.call('ask', request);
    if (failure) throw new PixelblameError(failure.code, failure.message);
    return answer;
  }
}
