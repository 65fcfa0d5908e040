import { texts } from '../../language';

export const t = texts({
  en: {
    title: 'Handoffs',
    intro: 'Tasks that have stopped for a person’s decision.',
    show: 'Show',
    statuses: { open: 'Waiting', decided: 'Decided', closed: 'Closed undecided' },
    noneWaiting: 'No task is waiting for a person.',
    none: 'There are none.',
    overdue: 'Overdue',
    facts: { asked: 'Asked', scopes: 'Scope', task: 'Task', owner: 'For', due: 'Due' },
    reasons: {
      APPROVAL_REQUIRED:
        'The run wants to call a tool that needs approval. Approving allows exactly this call.',
      UNKNOWN_EFFECT:
        'A tool was called, and whether it took effect is not known. Look it up in that tool.',
      CONFLICTING_EVIDENCE:
        'The sources disagree. Approving publishes an answer that shows each side.',
      BUDGET_SPENT:
        'The run has spent its budget. Approving publishes what can be quoted without a model, or else no answer.',
      NO_EVIDENCE: 'A high-impact scope has no answer. Approving tells the asker so.',
    },
    withheld:
      'The task saw a document that was erased or that you may not read, so some of this is left out.',
    inputWithheld: '(input withheld)',
    called: (tool: string, time: string) =>
      `${tool} was called at ${time} with the idempotency key`,
    evidenceFrom: (documentId: string) => `Evidence from ${documentId}`,
    decisions: {
      approve_recovery: 'Approve',
      request_more_evidence: 'Search again',
      reject: 'Reject',
      cancel: 'Cancel the task',
    },
    decided: {
      approve_recovery: 'Approved',
      request_more_evidence: 'Sent back for more evidence',
      reject: 'Rejected',
      cancel: 'Cancelled',
    },
    by: (subject: string) => `by ${subject}`,
    whatBecame: 'What became of the call?',
    outcomes: { happened: 'It took effect', did_not_happen: 'It did not take effect' },
    outcomeFirst: 'First say whether the call took effect.',
    comment: 'Comment',
    sharedOnReject: 'If you reject the task, its asker reads this.',
    searchedFor: 'If you search again, these words are searched for too.',
    recorded: 'Your decision is recorded.',
    tooLate:
      'Your decision came too late: the handoff had already been decided or its task had moved on.',
  },
  zh: {
    title: '人工审核',
    intro: '暂停下来、等待人工决定的任务。',
    show: '显示',
    statuses: { open: '待审核', decided: '已决定', closed: '未决定即关闭' },
    noneWaiting: '没有等待审核的任务。',
    none: '没有记录。',
    overdue: '已逾期',
    facts: { asked: '提问', scopes: '范围', task: '任务', owner: '负责人', due: '截止' },
    reasons: {
      APPROVAL_REQUIRED: '任务要调用一个需要批准的工具。批准只对这一次调用有效。',
      UNKNOWN_EFFECT: '已调用某个工具，但不知是否生效。请到该工具中查证。',
      CONFLICTING_EVIDENCE: '来源之间有分歧。批准后将发布同时列出各方说法的答案。',
      BUDGET_SPENT: '任务已用尽预算。批准后将发布不借助模型即可引用的内容，否则告知没有答案。',
      NO_EVIDENCE: '高影响范围中没有找到答案。批准后将如实告知提问人。',
    },
    withheld: '任务读过的某个文档已被清除或你无权查看，因此部分内容未显示。',
    inputWithheld: '（输入已隐去）',
    called: (tool, time) => `${time} 调用了 ${tool}，幂等键为`,
    evidenceFrom: (documentId) => `来自 ${documentId} 的证据`,
    decisions: {
      approve_recovery: '批准',
      request_more_evidence: '重新搜索',
      reject: '驳回',
      cancel: '取消任务',
    },
    decided: {
      approve_recovery: '已批准',
      request_more_evidence: '已退回补充证据',
      reject: '已驳回',
      cancel: '已取消',
    },
    by: (subject) => `决定人：${subject}`,
    whatBecame: '这次调用的结果如何？',
    outcomes: { happened: '已生效', did_not_happen: '未生效' },
    outcomeFirst: '请先说明调用是否生效。',
    comment: '备注',
    sharedOnReject: '若驳回任务，提问人会看到这条备注。',
    searchedFor: '若重新搜索，也会搜索这些词。',
    recorded: '你的决定已记录。',
    tooLate: '你的决定来晚了：该审核已有结论，或任务的状态已经改变。',
  },
});
