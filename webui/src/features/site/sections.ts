import type { User } from '@/api/types';
import { isOrdinary, mayHost } from '@/features/session/session';
import type { Label } from './strings';

interface Place {
  label: Label;
  /** The first is the link. The others are pages that count as this place. */
  paths: readonly [string, ...string[]];
  shownTo?: (user: User | null) => boolean;
}

export const LEARNING: Place[] = [
  { label: 'allCourses', paths: ['/courseCenter', '/video'] },
  { label: 'study', paths: ['/studyCentre', '/classOfMine'] },
  { label: 'liveLessons', paths: ['/watchCourseLive'] },
  { label: 'homework', paths: ['/classOfHomework'] },
  { label: 'questions', paths: ['/classOfQuestion'] },
  { label: 'studios', paths: ['/studio', '/account'] },
];

export const WATCHING: Place[] = [
  { label: 'lobby', paths: ['/liveIndex', '/lives'] },
  { label: 'allRooms', paths: ['/liveRoomList'] },
  { label: 'interactive', paths: ['/liveInteract'] },
  { label: 'ordinary', paths: ['/ordinaryLive', '/liveRoom', '/lookLive'] },
  { label: 'replays', paths: ['/historyVideo'] },
  { label: 'photoLive', paths: ['/imgList', '/imgLive'] },
  { label: 'byNumber', paths: ['/getIntoRoom'] },
];

export const MEETING: Place[] = [
  { label: 'allActivities', paths: ['/activity', '/activityDetail'] },
  { label: 'challenge', paths: ['/robotexIEC', '/robotexIEC_WX'] },
  { label: 'weStart', paths: ['/weStart'] },
  { label: 'community', paths: ['/community'] },
];

export const TEACHING: Place[] = [
  {
    label: 'ownRooms',
    paths: [
      '/myLiveRoomList',
      '/createRoom',
      '/liveRoomInfo',
      '/createInteract',
      '/createOrdinaryRoom',
      '/createPseudoRoom',
    ],
    shownTo: mayHost,
  },
  { label: 'goLive', paths: ['/liveBroadcast', '/liveEntrance'], shownTo: mayHost },
  { label: 'videos', paths: ['/myVideo'], shownTo: mayHost },
  { label: 'albums', paths: ['/myImgList'] },
  { label: 'staffed', paths: ['/manageRoom'] },
  { label: 'inspect', paths: ['/inspectRoom'] },
];

export const PUBLISHING: Place[] = [
  { label: 'rack', paths: ['/classRack'] },
  { label: 'upload', paths: ['/uploadCourse'] },
  { label: 'classRoom', paths: ['/classRoom'] },
  { label: 'sales', paths: ['/order/index'] },
  { label: 'data', paths: ['/myData'] },
];

const PERSONAL: Place[] = [
  { label: 'overview', paths: ['/userCenter', '/personnelCenter'] },
  { label: 'profile', paths: ['/myInfo'] },
  { label: 'orders', paths: ['/myOrder', '/order'] },
  { label: 'coupons', paths: ['/myCoupon'] },
  { label: 'rights', paths: ['/myRights'] },
  { label: 'invoices', paths: ['/sInvoice'] },
  { label: 'afterSale', paths: ['/afterSale'] },
  { label: 'collection', paths: ['/myCollection'] },
  { label: 'follows', paths: ['/myFollow'] },
  { label: 'documents', paths: ['/myDocuments'] },
];

const JOINING: Place[] = [
  { label: 'applyTeacher', paths: ['/networkTeacher'], shownTo: isOrdinary },
  { label: 'applyBusiness', paths: ['/businessAccount'] },
  { label: 'applyStudio', paths: ['/apply_studio'] },
  { label: 'myStudio', paths: ['/myStudio', '/addLecture'] },
];

export const SECTIONS = [LEARNING, WATCHING, MEETING, TEACHING, PUBLISHING, PERSONAL, JOINING];

/** On a phone a bar scrolls, and the link of the open page may lie past its edge. */
export function reveal(link: HTMLAnchorElement | null): void {
  link?.parentElement?.scrollTo({ left: link.offsetLeft - link.parentElement.offsetLeft - 100 });
}

export const holds = (places: Place[], pathname: string): boolean =>
  places.some(({ paths }) => paths.includes(pathname));
