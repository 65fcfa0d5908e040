import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { type Consumer, definedTopics, OutboxConsumer } from './topic.js';

@Injectable()
export class ConsumerRegistry {
  private consumers: Consumer[] | undefined;

  constructor(private readonly discovery: DiscoveryService) {}

  of(topic: string): Consumer[] {
    this.consumers ??= OutboxConsumer.find(this.discovery);
    return this.consumers.filter((consumer) => consumer.topic.name === topic);
  }

  assertOneConsumerPerJob(): void {
    for (const { name, queue } of definedTopics) {
      const { length } = this.of(name);
      if (queue !== 'news' && length !== 1)
        throw new Error(`The topic ${name} needs one consumer and has ${length}.`);
    }
  }
}
