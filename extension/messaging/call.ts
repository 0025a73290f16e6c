// One-off calls. Unlike a port they wake a stopped service worker, and leave it nothing to remember.
import { PixelblameError, toFailure } from '../../js/runtime/failure.ts';
import type { Failure } from '../../js/runtime/generated/protocol.ts';
import type { Remote } from '../../js/runtime/rpc.ts';
import { isOwnPage } from './port.ts';

type Service = 'background' | 'offscreen';
type Call = { service: Service; name: string; args: unknown[] };
type Reply = { value?: unknown; failure?: Failure };

export function serve(service: Service, functions: Record<string, (...args: never[]) => unknown>): void {
  chrome.runtime.onMessage.addListener((call: Call, sender, reply: (reply: Reply) => void) => {
    if (call.service !== service || !isOwnPage(sender)) return false;
    Promise.resolve()
      .then(() => functions[call.name]?.(...(call.args as never[])))
      .then(
        (value) => reply({ value }),
        (thrown) => reply({ failure: toFailure(thrown) }),
      );
    return true;
  });
}

/** The first resend may still reach the worker that is stopping; the next starts a new one. */
const RESENDS = 2;

/** A call that the service worker was stopped in the middle of is sent again. Every call can safely be repeated. */
function send(call: Call, resends = RESENDS): Promise<Reply> {
  return chrome.runtime.sendMessage<Call, Reply>(call).catch((error: Error) => {
    if (resends === 0 || !/channel closed|port closed|Receiving end/.test(error.message)) throw error;
    return send(call, resends - 1);
  });
}

export function clientOf<Functions>(service: Service): Remote<Functions> {
  const caller =
    (name: string) =>
    async (...args: unknown[]): Promise<unknown> => {
      const { value, failure } = await send({ service, name, args });
      if (failure) throw new PixelblameError(failure.code, failure.message);
      return value;
    };
  return new Proxy({}, { get: (_, name: string) => caller(name) }) as Remote<Functions>;
}
