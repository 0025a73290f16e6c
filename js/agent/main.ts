// What the command line, the matchers and the site's demo put into a page. It is bundled as dist/agent.js.
import { holdAnimations } from '../page/motion.ts';
import { bringToRest, type Rest } from '../page/rest.ts';
import { leftOverflow } from '../page/tree.ts';
import { toFailure } from '../runtime/failure.ts';
import type { Conditions, Failure, Finding, ProbeRequest } from '../runtime/generated/protocol.ts';
import { createProbe } from '../runtime/probe.ts';
import type { AgentLine } from './line.ts';
import { outline } from './outline.ts';

export interface Agent {
  rest(): Promise<Conditions>;
  /** Where the viewport's columns lie in a full-page screenshot, if the page overflows to their left. */
  inset(): { left: number; width: number } | null;
  /** A failure comes back as data, because a thrown one would lose its code on the way. */
  ask(request: ProbeRequest): { answer?: unknown; failure?: Failure };
  outline(findings: Finding[]): void;
  /** Puts the page back as it was found. */
  leave(): Promise<void>;
}

export async function start(): Promise<AgentLine> {
  const probe = await createProbe();
  let rest: Promise<Rest> | undefined;
  let erase: (() => void) | undefined;
  const agent: Agent = {
    async rest() {
      (await rest)?.restore();
      rest = bringToRest();
      return (await rest).conditions;
    },
    inset: () => (leftOverflow() > 0 ? { left: leftOverflow(), width: innerWidth } : null),
    ask(request) {
      try {
        const answer = probe.ask(request);
        // A patch may start a transition, and the next capture should show its end.
        if (typeof request === 'object' && 'set-patches' in request) holdAnimations([document]);
        return { answer };
      } catch (thrown) {
        return { failure: toFailure(thrown) };
      }
    },
    outline(findings) {
      erase = outline(findings);
    },
    async leave() {
      erase?.();
      probe.dispose();
      (await rest)?.restore();
    },
  };
  return async (method, args) => JSON.stringify(await Reflect.apply(agent[method], agent, JSON.parse(args)));
}
