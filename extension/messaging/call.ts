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

export function clientOf<Functions>(service: Service): Remote<Functions> {
  const caller =
    (name: string) =>
    async (...args: unknown[]): Promise<unknown> => {
      const { value, failure }: Reply = await chrome.runtime.sendMessage<Call>({ service, name, args });
      if (failure) throw new PixelblameError(failure.code, failure.message);
      return value;
    };
  return new Proxy({}, { get: (_, name: string) => caller(name) }) as Remote<Functions>;
}
