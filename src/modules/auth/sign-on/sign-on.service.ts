import { Injectable } from '@nestjs/common';
import type { Principal } from '../principal.js';
import { ProjectsService } from '../projects.service.js';
import { SignOnSettings } from './sign-on.settings.js';
import { principalFromClaims, InvalidTokenError } from './token-claims.js';
import type { TokenVerifier } from './token-verifier.js';

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

/** Authenticates callers by the access tokens of an OIDC provider. */
@Injectable()
export class SignOnService {
  private verifier: Promise<TokenVerifier> | undefined;
  /** Caches the projects that exist, which is safe because none is ever removed. */
  private readonly knownProjects = new Set<string>();

  constructor(
    private readonly settings: SignOnSettings,
    private readonly projects: ProjectsService,
  ) {}

  /** Undefined while sign-on is off. */
  get provider(): { issuer: string; audiences: string[] } | undefined {
    const { issuer, audiences } = this.settings;
    return issuer === undefined ? undefined : { issuer, audiences };
  }

  /**
   * Returns undefined if the credential is not a JWT, and throws `InvalidTokenError` for a bad one.
   */
  async principalOf(credential: string): Promise<Principal | undefined> {
    const { issuer } = this.settings;
    if (issuer === undefined || !JWT.test(credential)) return undefined;
    const verify = await (this.verifier ??= import('./token-verifier.js').then(
      ({ tokenVerifier }) => tokenVerifier(issuer, this.settings),
    ));
    const principal = principalFromClaims(await verify(credential), this.settings);
    await this.assertExists(principal.projectId);
    return principal;
  }

  private async assertExists(projectId: string): Promise<void> {
    if (this.knownProjects.has(projectId)) return;
    if (!(await this.projects.exists(projectId)))
      throw new InvalidTokenError(
        "The token's project does not exist. Ask an operator to create it.",
      );
    this.knownProjects.add(projectId);
  }
}
