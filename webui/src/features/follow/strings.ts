import { defineStrings } from '@/i18n/defineStrings';

export const { t, useT } = defineStrings('follow', {
  follow: ['关注', 'Follow'],
  following: ['已关注', 'Following'],
  followHint: ['关注后，开播时会通知您', 'Followers are told when a class goes live'],
  collect: ['收藏', 'Add to favourites'],
  collected: ['已收藏', 'In favourites'],
  calendar: ['加入日历', 'Add to calendar'],
  notices: ['消息通知', 'Notices'],
  unread: ['消息通知，{{count}} 条未读', 'Notices, {{count}} unread'],
});
