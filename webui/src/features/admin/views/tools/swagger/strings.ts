import { defineStrings } from '@/i18n/defineStrings';

export const { useT } = defineStrings('apiReference', {
  title: ['接口文档', 'API reference'],
  lead: [
    '服务器的全部接口。“Try it out”会以您的身份真实调用。',
    'Every route of this server. "Try it out" makes a real call, as you.',
  ],
  open: ['在新窗口打开', 'Open in a new window'],
});
