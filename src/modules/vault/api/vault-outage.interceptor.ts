import { type CallHandler, Injectable, type NestInterceptor } from '@nestjs/common';
import { catchError, type Observable } from 'rxjs';
import { asOutage } from '../vault-errors.js';

@Injectable()
export class VaultOutageInterceptor implements NestInterceptor {
  intercept(_: unknown, next: CallHandler): Observable<unknown> {
    return next.handle().pipe(
      catchError((error: unknown) => {
        throw asOutage(error);
      }),
    );
  }
}
