import { Body, Controller, Delete, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, Public, Roles, Unmetered } from '../access-rules.js';
import { type Principal, ROLES } from '../principal.js';
import { SessionsService } from '../sessions.service.js';
import { CreateSessionInput } from './session.inputs.js';
import { SessionView, SignInLinkView, SignOutView } from './session.views.js';

@ApiTags('Access')
@Controller('v1')
export class SessionsController {
  constructor(private readonly sessions: SessionsService) {}

  @Post('sign-in-links')
  @Roles(...ROLES)
  @Operation('Make a link that signs a browser in as the caller, once', SignInLinkView, 201)
  createSignInLink(@Caller() caller: Principal): Promise<SignInLinkView> {
    return this.sessions.createLink(caller);
  }

  @Post('sessions')
  @Public()
  @Operation('Spend a sign-in link on a token that lasts up to 12 hours', SessionView, 201)
  createSession(@Body() { token }: CreateSessionInput): Promise<SessionView> {
    return this.sessions.start(token);
  }

  @Delete('sessions/current')
  @Roles(...ROLES)
  @Unmetered()
  @Operation('Sign out: end the session whose token is shown', SignOutView)
  deleteSession(@Caller() caller: Principal): Promise<SignOutView> {
    return this.sessions.end(caller);
  }
}
