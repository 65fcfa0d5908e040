import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { AccessGuard } from './access.guard.js';
import { AdminKey } from './admin-key.js';
import { ApiKeys } from './api-keys.service.js';
import { AccessController } from './api/access.controller.js';
import { AccessResolver } from './api/access.resolver.js';
import { SessionsController } from './api/sessions.controller.js';
import { SessionsResolver } from './api/sessions.resolver.js';
import { AuditTrail } from './audit-trail.service.js';
import { AuthSettings } from './auth.settings.js';
import { Authenticator } from './authenticator.js';
import { CredentialWatch } from './credential-watch.js';
import { EndedTickets } from './ended-tickets.js';
import { Projects } from './projects.service.js';
import { KeylessLimit } from './keyless-limit.js';
import { RateLimit } from './rate-limit.js';
import { RevokedKeys } from './revoked-keys.js';
import { Sessions } from './sessions.service.js';
import { SignOn } from './sign-on/sign-on.js';
import { SignOnSettings } from './sign-on/sign-on.settings.js';
import { Tickets } from './tickets.service.js';

@Module({
  imports: [AuditModule],
  controllers: [AccessController, SessionsController],
  providers: [
    provideSettings(AuthSettings),
    provideSettings(SignOnSettings),
    { provide: APP_GUARD, useClass: AccessGuard },
    AccessResolver,
    AdminKey,
    ApiKeys,
    AuditTrail,
    Authenticator,
    CredentialWatch,
    EndedTickets,
    Projects,
    KeylessLimit,
    RateLimit,
    RevokedKeys,
    Sessions,
    SessionsResolver,
    SignOn,
    Tickets,
  ],
  exports: [ApiKeys, CredentialWatch, Projects, RateLimit, SignOn, Tickets],
})
export class AuthModule {}
