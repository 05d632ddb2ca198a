import {
  CalendarCheck,
  Cpu,
  ChartColumn,
  FolderOpen,
  Images,
  Hand,
  ListChecks,
  Mail,
  MessageCircleQuestion,
  MessageSquare,
  Mic,
  RadioTower,
  Shield,
  Users,
  type LucideIcon,
} from 'lucide-react';
import { lazy, type ComponentType, type ReactElement } from 'react';
import { Failed } from '@/ui/Placeholder';
import { ChatPanel } from './chat/ChatPanel';
import { isStaff, teaches } from './client/roles';
import type { RoomState } from './client/roomState';
import { CountMark } from './CountMark';
import { GuestsPanel } from './guests/GuestsPanel';
import { JobsMark } from './jobs/JobPrompt';
import { ReviewMark, UnreadMark } from './moderation/marks';
import { AttendancePanel } from './people/AttendancePanel';
import { PeoplePanel } from './people/PeoplePanel';
import { WaitingCount } from './questions/AnsweringPrompt';
import { useRoomState } from './RoomContext';
import { StreamPanel } from './sending/StreamPanel';
import { NewFiles, NewPhotos } from './shelf/following';
import { t, useT } from './strings';

export interface Panel {
  /** The value of `sub` in the address. */
  sub: string;
  icon: LucideIcon;
  label: () => string;
  Content: ComponentType;
  shownTo?: (state: RoomState) => boolean;
  /** Stands beside the label. It renders nothing unless the panel wants attention. */
  Mark?: ComponentType;
  /** Stays mounted behind other panels, to keep what was typed. */
  lasting?: boolean;
}

function Unloaded(): ReactElement {
  const t = useT();
  return <Failed error={t('panelUnloaded')} onRetry={() => location.reload()} />;
}

// Uncaught, a script that fails to load would take the whole room with it.
const lazyPanel = (load: () => Promise<{ default: ComponentType }>): ComponentType =>
  lazy(() => load().catch(() => ({ default: Unloaded })));

const shelves = () => import('./shelf/panels');

function HandCount(): ReactElement {
  return <CountMark count={useRoomState(({ hands }) => hands.count)} />;
}

const toStaff = ({ role }: RoomState): boolean => isStaff(role);

/** The first four that a user may see have tabs, and the others are under "More". */
export const PANELS: [Panel, ...Panel[]] = [
  { sub: 'chat', icon: MessageSquare, label: () => t('chat'), Content: ChatPanel, lasting: true },
  {
    sub: 'questions',
    icon: MessageCircleQuestion,
    label: () => t('questions'),
    Content: lazyPanel(() => import('./questions/QuestionsPanel')),
    Mark: WaitingCount,
  },
  { sub: 'people', icon: Users, label: () => t('people'), Content: PeoplePanel },
  {
    sub: 'guests',
    icon: Mic,
    label: () => t('guests'),
    Content: GuestsPanel,
    Mark: HandCount,
    shownTo: ({ role, room }) => isStaff(role) && room.kind === 'interactive',
  },
  {
    sub: 'jobs',
    icon: ListChecks,
    label: () => t('jobs'),
    Content: lazyPanel(() => import('./jobs/JobsPanel')),
    Mark: JobsMark,
  },
  {
    sub: 'sign',
    icon: Hand,
    label: () => t('sign'),
    Content: lazyPanel(() => import('./rollCall/RollCallPanel')),
    shownTo: toStaff,
  },
  {
    sub: 'attendance',
    icon: CalendarCheck,
    label: () => t('attendance'),
    Content: AttendancePanel,
    shownTo: toStaff,
  },
  {
    sub: 'sanctions',
    icon: Shield,
    label: () => t('sanctions'),
    Content: lazyPanel(() => import('./moderation/desk/ModerationPanel')),
    Mark: ReviewMark,
    shownTo: toStaff,
  },
  {
    sub: 'private',
    icon: Mail,
    label: () => t('private'),
    Content: lazyPanel(() => import('./private/PrivatePanel')),
    Mark: UnreadMark,
  },
  {
    sub: 'files',
    icon: FolderOpen,
    label: () => t('files'),
    Content: lazyPanel(async () => ({ default: (await shelves()).FilesPanel })),
    Mark: NewFiles,
  },
  {
    sub: 'photos',
    icon: Images,
    label: () => t('photos'),
    Content: lazyPanel(async () => ({ default: (await shelves()).PhotosPanel })),
    Mark: NewPhotos,
  },
  {
    sub: 'report',
    icon: ChartColumn,
    label: () => t('report'),
    Content: lazyPanel(() => import('./ReportPanel')),
    shownTo: toStaff,
  },
  {
    sub: 'obs',
    icon: RadioTower,
    label: () => t('obs'),
    Content: StreamPanel,
    shownTo: ({ role, room }) => teaches(role) && room.kind !== 'pseudo',
  },
  {
    sub: 'lab',
    icon: Cpu,
    label: () => t('lab'),
    Content: lazyPanel(() => import('./lab/LabPanel')),
    shownTo: ({ role, labOpen }) => labOpen || role === 'host',
  },
];
