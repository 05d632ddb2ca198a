import type { ComponentType } from 'react';
import { createBrowserRouter, Navigate, type RouteObject } from 'react-router';
import { embeddedRoom } from '@/features/session/embedded';
import { mayHost } from '@/features/session/session';
import HomePage from '@/features/site/HomePage';
import { SiteFrame } from '@/features/site/SiteFrame';
import { Loading } from '@/ui/Placeholder';
import { guard, type RouteFacts } from './access';
import { roomRoute } from './roomRoute';
import { Root, RootFailure } from './Root';
import type { Title } from './strings';

type Load = () => Promise<{ default: ComponentType }>;

/** `name` is both the path and the key of the title. */
function page(name: Title, load: Load, facts?: RouteFacts): RouteObject {
  return {
    path: `/${name}`,
    handle: { title: name, ...facts },
    lazy: async () => ({ Component: (await load()).default }),
  };
}

const room = (name: Title, list: Load): RouteObject => ({
  path: `/${name}`,
  handle: { title: name },
  Component: roomRoute(list),
});

/** For a file that holds several pages. */
const among =
  <Pages,>(load: () => Promise<Pages>) =>
  (pick: (pages: Pages) => ComponentType): Load =>
  async () => ({ default: pick(await load()) });

const lists = among(() => import('@/features/rooms/RoomListPages'));
const ownLists = among(() => import('@/features/rooms/MyRoomsPage'));
const forms = among(() => import('@/features/rooms/RoomFormPage'));
const deadEnds = among(() => import('@/features/site/DeadEnd'));
const albums = among(() => import('@/features/shelf/AlbumsPage'));
const deployed: Load = () => import('./deployedRoute');

const OPEN: RouteFacts = { open: true };
const HOSTS: RouteFacts = { allows: mayHost };
const BACK_OFFICE: RouteFacts = { backOffice: true };

// prettier-ignore
const pages: RouteObject[] = [
  // Loaded on demand, its parts make sixty small files, which compress far worse than one.
  page('home', async () => ({ default: HomePage }), OPEN),
  page('login', () => import('@/features/session/LoginPage'), OPEN),
  page('regist', () => import('@/features/register/RegisterPage'), OPEN),
  page('resetPassword', () => import('@/features/register/ResetPasswordPage'), OPEN),
  page('wechatReturn', () => import('@/features/session/WeChatReturnPage'), OPEN),
  page('scanLogin', () => import('@/features/account/ScanConfirmPage')),
  page('myInfo', () => import('@/features/account/CentrePage')),
  page('userCenter', () => import('@/features/centre/OverviewPage')),
  page('courseCenter', () => import('@/features/catalogue/CentrePage')),
  page('video', () => import('@/features/catalogue/CoursePage')),
  page('classOfMine', () => import('@/features/study/PlayerPage')),
  page('classOfHomework', () => import('@/features/study/HomeworkPage')),
  page('classOfQuestion', () => import('@/features/study/QuestionsPage')),
  page('studyCentre', () => import('@/features/study/StudyCentrePage')),
  page('classRoom', () => import('@/features/study/ClassRoomPage'), HOSTS),
  page('uploadCourse', () => import('@/features/authoring/EditorPage'), HOSTS),
  page('classRack', () => import('@/features/authoring/RackPage'), HOSTS),
  page('myData', () => import('@/features/insights/DataPage'), HOSTS),
  page('networkTeacher', () => import('@/features/apply/TeacherPage')),
  page('businessAccount', () => import('@/features/apply/BusinessPage')),
  page('apply_studio', () => import('@/features/apply/StudioApplicationPage')),
  page('studio', () => import('@/features/studio/StudioPage')),
  page('myStudio', () => import('@/features/studio/MyStudioPage')),
  page('addLecture', () => import('@/features/studio/AddLecturerPage')),
  page('account', () => import('@/features/studio/AccountPage')),
  page('order', () => import('@/features/orders/OrderPage')),
  page('order/index', () => import('@/features/orders/SalesPage'), HOSTS),
  page('myOrder', () => import('@/features/orders/MyOrdersPage')),
  page('paySuccess', () => import('@/features/orders/PaySuccessPage'), OPEN),
  page('myCoupon', () => import('@/features/coupons/CouponsPage')),
  page('myRights', () => import('@/features/coupons/RightsPage')),
  page('sInvoice', () => import('@/features/aftersale/InvoicesPage')),
  page('afterSale', () => import('@/features/aftersale/AfterSalePage')),
  page('activity', () => import('@/features/activities/ActivitiesPage')),
  page('activityDetail', () => import('@/features/activities/ActivityPage')),
  page('personnelCenter', () => import('@/features/centre/OverviewPage')),
  page('myCollection', () => import('@/features/centre/CollectionPage')),
  page('myFollow', () => import('@/features/centre/FollowsPage')),
  page('myDocuments', () => import('@/features/centre/DocumentsPage')),
  page('liveIndex', () => import('@/features/rooms/LiveIndexPage')),
  page('liveRoomList', () => import('@/features/rooms/RoomListPages')),
  page('getIntoRoom', () => import('@/features/rooms/EnterByNumberPage')),
  page('historyVideo', () => import('@/features/replays/HistoryPage')),
  page('imgLive', () => import('@/features/shelf/AlbumPage')),
  page('imgList', () => import('@/features/shelf/AlbumsPage')),
  page('myImgList', albums((file) => file.OwnAlbumsPage)),
  page('createRoom', () => import('@/features/rooms/RoomFormPage'), HOSTS),
  page('liveRoomInfo', () => import('@/features/rooms/RoomFormPage'), HOSTS),
  page('createInteract', forms((file) => file.CreateInteractivePage), HOSTS),
  page('createOrdinaryRoom', forms((file) => file.CreateOrdinaryPage), HOSTS),
  page('createPseudoRoom', forms((file) => file.CreatePseudoPage), HOSTS),
  page('myLiveRoomList', () => import('@/features/rooms/MyRoomsPage'), HOSTS),
  page('myVideo', () => import('@/features/uploads/UploadsPage'), HOSTS),
  page('manageRoom', () => import('@/features/manage/ManagePage')),
  page('inspectRoom', () => import('@/features/inspect/WallPage')),
  page('liveEntrance', () => import('@/features/live/EntrancePage')),
  page('classMaterials', () => import('@/features/live/materials/MaterialsPage')),
  { ...page('database', () => import('@/features/admin/views/monitor/sql/Alone')), path: '/druid/index.html' },
  ...(['about', 'service', 'programming', 'redi', 'robotexIEC', 'robotexIEC_WX'] as const).map((name) => page(name, deployed, OPEN)),
  ...(['community', 'programming/info', 'weStart'] as const).map((name) => page(name, deployed)),
  page('401', deadEnds((file) => file.ForbiddenPage)),
  page('404', deadEnds((file) => file.NotFoundPage)),
];

// prettier-ignore
const rooms: RouteObject[] = [
  room('lives', () => import('@/features/rooms/LiveListPage')),
  room('liveBroadcast', ownLists((file) => file.BroadcastPage)),
  room('liveInteract', lists((file) => file.InteractivePage)),
  room('ordinaryLive', lists((file) => file.OrdinaryPage)),
  room('liveRoom', lists((file) => file.OrdinaryPage)),
  room('lookLive', lists((file) => file.WatchPage)),
  room('watchCourseLive', () => import('@/features/courseLive/LiveLessonsPage')),
];

const routes: RouteObject[] = [
  {
    Component: Root,
    ErrorBoundary: RootFailure,
    HydrateFallback: Loading,
    loader: ({ url }) => guard(routes, url),
    shouldRevalidate: ({ currentUrl, nextUrl }) => currentUrl.pathname !== nextUrl.pathname,
    children: [
      { path: '/', handle: OPEN, element: <Navigate replace to="/home" /> },
      page('adminLlogin', () => import('@/features/session/AdminLoginPage'), OPEN),
      ...rooms,
      { Component: SiteFrame, children: pages },
      {
        path: '/redirect/*',
        handle: OPEN,
        lazy: () => import('@/features/admin/shell/refreshRoute'),
      },
      {
        path: '*',
        handle: BACK_OFFICE,
        lazy: async () => ({ Component: (await import('@/features/admin/shell/Shell')).default }),
      },
    ],
  },
];

/** The only route of a page that another site may frame, so that it leads to no other. */
const embedded: RouteObject = {
  path: '*',
  ErrorBoundary: RootFailure,
  HydrateFallback: Loading,
  lazy: () => import('@/features/embed/route'),
};

export const router = createBrowserRouter(embeddedRoom ? [embedded] : routes);
