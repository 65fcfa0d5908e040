import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { AccessGuard } from './access.guard.js';
import { AdminKey } from './admin-key.js';
import { ApiKeysService } from './api-keys.service.js';
import { AccessController } from './api/access.controller.js';
import { AccessResolver } from './api/access.resolver.js';
import { SessionsController } from './api/sessions.controller.js';
import { SessionsResolver } from './api/sessions.resolver.js';
import { AuditTrailService } from './audit-trail.service.js';
import { AuthSettings } from './auth.settings.js';
import { Authenticator } from './authenticator.js';
import { CredentialWatcher } from './credential-watcher.js';
import { TicketRevocationHandler } from './ticket-revocation-handler.js';
import { ProjectsService } from './projects.service.js';
import { AnonymousRateLimiter } from './anonymous-rate-limiter.js';
import { RateLimiter } from './rate-limiter.js';
import { KeyRevocationHandler } from './key-revocation-handler.js';
import { SessionsService } from './sessions.service.js';
import { SignOnService } from './sign-on/sign-on.service.js';
import { SignOnSettings } from './sign-on/sign-on.settings.js';
import { TicketsService } from './tickets.service.js';

@Module({
  imports: [AuditModule],
  controllers: [AccessController, SessionsController],
  providers: [
    provideSettings(AuthSettings),
    provideSettings(SignOnSettings),
    { provide: APP_GUARD, useClass: AccessGuard },
    AccessResolver,
    AdminKey,
    ApiKeysService,
    AuditTrailService,
    Authenticator,
    CredentialWatcher,
    TicketRevocationHandler,
    ProjectsService,
    AnonymousRateLimiter,
    RateLimiter,
    KeyRevocationHandler,
    SessionsService,
    SessionsResolver,
    SignOnService,
    TicketsService,
  ],
  exports: [
    ApiKeysService,
    CredentialWatcher,
    ProjectsService,
    RateLimiter,
    SignOnService,
    TicketsService,
  ],
})
export class AuthModule {}
