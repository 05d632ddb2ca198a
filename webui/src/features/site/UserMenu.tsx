import { Menu, Portal } from '@chakra-ui/react';
import {
  BookOpen,
  Building2,
  GraduationCap,
  IdCard,
  LayoutDashboard,
  Library,
  LogOut,
  Radio,
  ReceiptText,
  UserRound,
  UsersRound,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import type { User } from '@/api/types';
import { hasRole, isOrdinary, mayHost, signOut } from '@/features/session/session';
import { ConfirmDialog } from '@/ui/ConfirmDialog';
import { useT } from './strings';
import { UserButton } from './UserButton';

const link = (to: string, Sign: LucideIcon, label: string): ReactElement => (
  <Menu.Item value={to} asChild>
    <Link to={to}>
      <Sign size={16} />
      {label}
    </Link>
  </Menu.Item>
);

export default function UserMenu({ user }: { user: User }): ReactElement {
  const t = useT();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Menu.Root defaultOpen positioning={{ placement: 'bottom-end' }}>
        <Menu.Trigger asChild>
          <UserButton user={user} />
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content>
              {link('/userCenter', UserRound, t('centre'))}
              {link('/studyCentre', BookOpen, t('study'))}
              {link('/myOrder', ReceiptText, t('myOrders'))}
              <Menu.Separator />
              {/* On a phone, the header's tabs for these lie past its edge. */}
              {mayHost(user) && link('/myLiveRoomList', Radio, t('myRooms'))}
              {mayHost(user) && link('/classRack', Library, t('myCourses'))}
              {isOrdinary(user) && link('/networkTeacher', GraduationCap, t('becomeLecturer'))}
              {user.lecturer
                ? link(`/account?n=${user.lecturer.lecturerUserNo}`, IdCard, t('ownPage'))
                : link('/studio', UsersRound, t('studios'))}
              {link('/businessAccount', Building2, t('joining'))}
              {hasRole(user) && link('/dashboard', LayoutDashboard, t('backOffice'))}
              <Menu.Separator />
              <Menu.Item value="signOut" onSelect={() => setAsking(true)}>
                <LogOut size={16} />
                {t('signOut')}
              </Menu.Item>
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      <ConfirmDialog
        open={asking}
        title={t('signOutQuestion')}
        onConfirm={() => void signOut()}
        onCancel={() => setAsking(false)}
      />
    </>
  );
}
