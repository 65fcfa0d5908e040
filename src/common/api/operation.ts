import { applyDecorators, HttpCode, type Type } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';

/** Sets a route's status and describes it for OpenAPI. The method's name is the operation id. */
export function Operation(summary: string, returns?: Type | [Type], status = 200) {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, type: returns, description: summary }),
  );
}
