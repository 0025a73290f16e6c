// Typed calls between contexts. Whatever is thrown on one side arrives as a `PixelblameError` on the other.
import { createBirpc } from 'birpc';
import { PixelblameError, toFailure } from './failure.ts';
import type { Failure } from './generated/protocol.ts';

/** `Functions` as seen from another context, where every call is asynchronous. */
export type Remote<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Link<Functions> {
  remote: Remote<Functions>;
  /** Rejects every call, pending or future, with `reason`. */
  close(reason: Error): void;
}

/** The parts of a birpc message that matter here: its type (`q` for a request) and its error. */
interface Message {
  t: 'q' | 's';
  e?: Failure;
}

export interface Channel {
  post(message: unknown): void;
  on(listener: (message: unknown) => void): void;
}

export function createLink<Functions>(channel: Channel, local: object): Link<Functions> {
  let closedBy: Error | undefined;
  const rpc = createBirpc(local, {
    on: channel.on,
    post(message: Message) {
      if (!closedBy) channel.post(message);
      else if (message.t === 'q') throw closedBy;
    },
    serialize: (message: Message) => (message.e ? { ...message, e: toFailure(message.e) } : message),
    deserialize: (message: Message) =>
      message.e ? { ...message, e: new PixelblameError(message.e.code, message.e.message) } : message,
    bind: 'functions',
    timeout: -1,
  });
  return {
    remote: rpc as Remote<Functions>,
    close(reason) {
      closedBy ??= reason;
      rpc.$rejectPendingCalls(({ reject }) => reject(reason));
    },
  };
}

interface MessageTarget {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
}

/** Links a worker with its owner; pass the `Worker` on one side and `self` on the other. */
export function overMessages<Functions>(target: MessageTarget, local: object): Link<Functions> {
  const channel: Channel = {
    post: (message) => target.postMessage(message),
    on: (listener) => target.addEventListener('message', (event) => listener(event.data)),
  };
  return createLink(channel, local);
}
