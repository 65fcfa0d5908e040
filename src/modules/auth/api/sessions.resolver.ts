import { Mutation, Resolver } from '@nestjs/graphql';
import { Caller, Roles } from '../access-rules.js';
import { type Principal, ROLES } from '../principal.js';
import { Sessions } from '../sessions.service.js';
import { SignInLinkView } from './session.views.js';

@Resolver()
export class SessionsResolver {
  constructor(private readonly sessions: Sessions) {}

  @Mutation(() => SignInLinkView, {
    description: 'Make a link that signs a browser in as the caller, once.',
  })
  @Roles(...ROLES)
  createSignInLink(@Caller() caller: Principal): Promise<SignInLinkView> {
    return this.sessions.createLink(caller);
  }
}
