import { createParser } from 'eventsource-parser';
import type { TaskEvent } from './task.js';

/**
 * Parses the complete events of one connection. A truncated event is dropped, and sent again on the
 * next.
 */
export async function* readEvents(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<TaskEvent> {
  const events: TaskEvent[] = [];
  const parser = createParser({
    onEvent: ({ event, data }) =>
      events.push({ ...(JSON.parse(data) as object), type: event } as TaskEvent),
  });
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield* events.splice(0);
  }
}
