import { Mutation, Resolver } from '@nestjs/graphql';
import { Caller, Roles, Unmetered } from '../access-rules.js';
import { type Principal, ROLES } from '../principal.js';
import { SessionsService } from '../sessions.service.js';
import { SignInLinkView, SignOutView } from './session.views.js';

@Resolver()
export class SessionsResolver {
  constructor(private readonly sessions: SessionsService) {}

  @Mutation(() => SignInLinkView, {
    description: 'Make a link that signs a browser in as the caller, once.',
  })
  @Roles(...ROLES)
  createSignInLink(@Caller() caller: Principal): Promise<SignInLinkView> {
    return this.sessions.createLink(caller);
  }

  @Mutation(() => SignOutView, { description: 'Sign out: end the session whose token is shown.' })
  @Roles(...ROLES)
  @Unmetered()
  deleteSession(@Caller() caller: Principal): Promise<SignOutView> {
    return this.sessions.end(caller);
  }
}
