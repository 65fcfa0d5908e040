import { Injectable, type Type } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';

export interface ExtensionPoint<Extension> {
  /** Marks a provider as an extension, and makes it injectable. */
  (): (target: Type<Extension>) => void;
  /** Every marked provider, from any module. Call it in `onModuleInit` or later. */
  find(discovery: DiscoveryService): Extension[];
}

/** Lets a module use providers of the modules that import it, without importing them back. */
export function extensionPoint<Extension>(): ExtensionPoint<Extension> {
  const Marked = DiscoveryService.createDecorator();
  const decorator = () => (target: Type<Extension>) => {
    Injectable()(target);
    Marked()(target);
  };
  const find = (discovery: DiscoveryService) =>
    discovery
      .getProviders({ metadataKey: Marked.KEY })
      .map(({ instance }) => instance as Extension);
  return Object.assign(decorator, { find });
}
