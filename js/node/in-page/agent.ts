// The command line's part in the page, bundled as dist/cli-agent.js.
import { holdAnimations } from '../../page/motion.ts';
import { bringToRest, type Rest } from '../../page/rest.ts';
import { toFailure } from '../../runtime/failure.ts';
import type { Conditions, Failure, Finding, ProbeRequest } from '../../runtime/generated/protocol.ts';
import { createProbe } from '../../runtime/probe.ts';
import { outline } from './outline.ts';

export interface Agent {
  rest(): Promise<Conditions>;
  /** A failure comes back as data, because a thrown one would lose its code on the way. */
  ask(request: ProbeRequest): { answer?: unknown; failure?: Failure };
  outline(findings: Finding[]): void;
}

export async function createAgent(): Promise<Agent> {
  const probe = await createProbe();
  let rest: Rest | undefined;
  return {
    async rest() {
      rest?.restore();
      rest = await bringToRest();
      return rest.conditions;
    },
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
    outline,
  };
}
