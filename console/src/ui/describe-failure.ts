import { ApiError } from '../api/http';
import { language, textFor, texts } from '../language';

const t = texts({
  en: {
    unreachable: 'Footnote cannot be reached.',
    busy: 'Footnote is busy. Try again in a moment.',
    unavailable: 'Footnote is not available just now. Try again in a moment.',
    broken: 'Something went wrong in Footnote.',
    reference: (traceId: string) => `An operator can look it up as ${traceId}.`,
    refused: 'That did not work.',
    codes: {
      UNAUTHENTICATED: 'Your session has ended. Sign in again.',
      FORBIDDEN: 'You are not allowed to do this. An admin can give you access.',
      INVALID_QUESTION_LENGTH: 'A question needs 2 to 2000 characters.',
      UNSUPPORTED_CORPUS_SCOPE: 'One of these scopes is gone, or is not open to you.',
      SCOPE_NOT_FOUND: 'There is no such scope, or it is not open to you.',
      DOCUMENT_NOT_FOUND: 'This document is gone, or is not open to you.',
      GAP_NOT_FOUND: 'This gap has closed, or someone has dismissed it.',
      TASK_NOT_FOUND: 'There is no such task, or it is someone else’s.',
      TASK_NOT_ENDED: 'The task has not ended yet.',
      TASK_VERSION_CONFLICT: 'The task has moved on meanwhile.',
      CORPUS_VERSION_CONFLICT: 'The scope was changed meanwhile. Try again.',
      DECISION_NOT_ALLOWED: 'This decision is no longer possible.',
      EVIDENCE_WITHDRAWN: 'The document was erased, or you may no longer read it.',
      EVIDENCE_TOO_LARGE: 'The cited documents are too large for an evidence bundle.',
      EVIDENCE_DAMAGED: 'The task’s record is damaged, so it cannot be signed. Tell an operator.',
      SIGNING_KEY_UNAVAILABLE: 'Footnote has no valid signing key. Tell an operator.',
      ORIGINAL_NOT_KEPT: 'The original of this file was not kept.',
      REJECTED_BY_REVIEWER: 'A reviewer rejected this task.',
      ATTEMPTS_EXHAUSTED: 'Every attempt at this task failed. Ask again, or tell an operator.',
      DEPENDENCY_UNAVAILABLE: 'Something that Footnote needs is down. Try again in a moment.',
    },
  },
  zh: {
    unreachable: '无法连接到 Footnote。',
    busy: 'Footnote 正忙，请稍后再试。',
    unavailable: 'Footnote 暂时不可用，请稍后再试。',
    broken: 'Footnote 出错了。',
    reference: (traceId) => `运维人员可凭 ${traceId} 排查。`,
    refused: '操作未能完成。',
    codes: {
      UNAUTHENTICATED: '会话已结束，请重新登录。',
      FORBIDDEN: '你无权执行此操作，可请管理员授权。',
      INVALID_QUESTION_LENGTH: '问题的长度须为 2 到 2000 个字符。',
      UNSUPPORTED_CORPUS_SCOPE: '所选范围中有的已不存在，或你无权访问。',
      SCOPE_NOT_FOUND: '没有这个范围，或你无权访问。',
      GAP_NOT_FOUND: '这个缺口已关闭，或已被他人忽略。',
      DOCUMENT_NOT_FOUND: '该文档已不存在，或你无权查看。',
      TASK_NOT_FOUND: '没有这个任务，或它属于其他人。',
      TASK_NOT_ENDED: '任务尚未结束。',
      TASK_VERSION_CONFLICT: '任务的状态已经改变。',
      CORPUS_VERSION_CONFLICT: '该范围刚被修改过，请重试。',
      DECISION_NOT_ALLOWED: '已无法作出这个决定。',
      EVIDENCE_WITHDRAWN: '该文档已被清除，或你已无权查看。',
      EVIDENCE_TOO_LARGE: '引用的文档太大，无法生成证据包。',
      EVIDENCE_DAMAGED: '任务记录已损坏，无法签名。请联系运维人员。',
      SIGNING_KEY_UNAVAILABLE: 'Footnote 没有有效的签名密钥。请联系运维人员。',
      ORIGINAL_NOT_KEPT: '该文件的原件未被保留。',
      REJECTED_BY_REVIEWER: '审核人驳回了这个任务。',
      ATTEMPTS_EXHAUSTED: '多次尝试均告失败。请重新提问，或联系运维人员。',
      DEPENDENCY_UNAVAILABLE: 'Footnote 依赖的服务出现故障，请稍后再试。',
    },
  },
});

/** The console's text for an error code, or else the service's own English message. */
export function describeCode({ code, message }: { code?: string; message: string }): string {
  const inOwnWords = language === 'en' && message ? message : `${t.refused} ${message}`.trim();
  return textFor(t.codes, code) ?? inOwnWords;
}

export function describeFailure(error: Error): string {
  if (!(error instanceof ApiError)) return error.message;
  const { status, message, problem } = error;
  if (status === 0) return t.unreachable;
  if (status === 429) return t.busy;
  if (status < 500 || textFor(t.codes, problem.code)) return describeCode({ ...problem, message });
  if (error.transient) return t.unavailable;
  return problem.traceId ? `${t.broken} ${t.reference(problem.traceId)}` : t.broken;
}
