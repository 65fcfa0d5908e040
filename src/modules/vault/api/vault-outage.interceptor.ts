import { type CallHandler, Injectable, type NestInterceptor } from '@nestjs/common';
import { catchError, type Observable } from 'rxjs';
import { Problem } from '../../../common/problem.js';
import { VaultFault } from '../vault-errors.js';

/** The fault itself names paths, so it is shown only where an operator asks for it. */
@Injectable()
export class VaultOutageInterceptor implements NestInterceptor {
  intercept(_: unknown, next: CallHandler): Observable<unknown> {
    return next.handle().pipe(
      catchError((error: unknown) => {
        if (!(error instanceof VaultFault)) throw error;
        const detail = 'The vault cannot be used. `footnote vault status` and `scrub` say why.';
        throw new Problem(503, 'VAULT_UNAVAILABLE', detail);
      }),
    );
  }
}
