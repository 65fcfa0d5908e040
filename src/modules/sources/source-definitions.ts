import { Injectable } from '@nestjs/common';
import { Problem } from '../../common/problem.js';
import { Connector, type SourceDefinition, SourceFailure } from './connectors/connector.js';
import { InvalidSource, type SourceRequest, defineSource } from './connectors/define-source.js';
import type { Source } from './source-rows.js';
import { SourceSecrets } from './source-secrets.js';

type Edit = Omit<SourceRequest, 'url' | 'kind'> & { url?: string | null };

/** A user and a password in an http URL are credentials. */
const HAS_LOGIN = /^\s*(git\+)?https?:\/\/[^/]*@/i;

/** Validates a source's address and credentials when it is added or edited. */
@Injectable()
export class SourceDefinitions {
  constructor(
    private readonly connector: Connector,
    private readonly secrets: SourceSecrets,
  ) {}

  async define(request: SourceRequest): Promise<SourceDefinition> {
    try {
      const definition = defineSource(request);
      // This only gives an early error. Every connection is checked again.
      await this.connector.checkAddress(definition);
      return definition;
    } catch (error) {
      if (error instanceof SourceFailure) throw Problem.invalid(error.message, error.code);
      throw error instanceof InvalidSource ? Problem.invalid(error.message) : error;
    }
  }

  /**
   * Stored credentials never follow an edit to another address. Otherwise one curator could send
   * another's token to a host of their own, or read with it what its owner never offered.
   */
  async redefine(source: Source, edit: Edit): Promise<SourceDefinition> {
    const request = {
      kind: source.kind,
      url: edit.url ?? source.url,
      options: edit.options ?? source.options,
    };
    if (edit.credentials || !source.sealedCredentials || HAS_LOGIN.test(request.url)) {
      return this.define({ ...request, credentials: edit.credentials });
    }
    const { credentials } = await this.secrets.definitionOf(source);
    const edited = await this.define({ ...request, credentials });
    if (edited.url === source.url && edited.options.endpoint === source.options.endpoint) {
      return edited;
    }
    throw Problem.invalid(
      'Stored credentials are sent only where they were given for. With a new address, give credentials again, or empty ones.',
    );
  }
}
