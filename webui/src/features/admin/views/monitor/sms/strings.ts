import { defineStrings } from '@/i18n/defineStrings';

export const { useT } = defineStrings('adminSms', {
  title: ['短信发件箱', 'SMS outbox'],
  leadByHand: [
    '未接入短信服务，验证码在这里等待转交。持有重置密码的验证码就能登录该账号，请先确认对方身份。',
    'There is no SMS account, so codes wait here to be handed over. A reset code opens its account: first make sure who is asking.',
  ],
  leadBySms: [
    '验证码由阿里云短信发送，这里只显示发送结果。',
    'Codes go out through Aliyun SMS. This page shows only how each fared.',
  ],
  search: ['搜索手机号', 'Search by number'],
  mobile: ['手机号', 'Mobile number'],
  code: ['验证码', 'Code'],
  copy: ['复制验证码', 'Copy the code'],
  bySms: ['不显示', 'Not shown'],
  withheld: ['无权查看', 'Withheld'],
  withheldWhy: [
    '该账号的级别或权限高于您。',
    'This account has a higher rank than yours, or a permission that you lack.',
  ],
  register: ['注册', 'Registering'],
  reset: ['重置密码', 'Password reset'],
  bind: ['绑定手机号', 'A new number'],
  noAccount: ['尚未注册', 'No account'],
  state: ['状态', 'State'],
  anyState: ['全部状态', 'Any state'],
  waiting: ['待使用', 'Waiting'],
  used: ['已使用', 'Used'],
  expired: ['已过期', 'Expired'],
  replaced: ['已被替换', 'Replaced'],
  locked: ['输错过多', 'Too many tries'],
  failed: ['发送失败', 'Not sent'],
  sending: ['发送中', 'Sending'],
  askedAt: ['申请时间', 'Asked at'],
  goodUntil: ['有效期至', 'Good until'],
  empty: ['还没有人获取验证码', 'Nobody has asked for a code'],
  emptyHint: [
    '有人注册、重置密码或绑定手机号时，记录会自动出现在这里，保留 7 天。',
    'When somebody registers, resets a password or adds a number, it shows here by itself, and stays for 7 days.',
  ],
});
