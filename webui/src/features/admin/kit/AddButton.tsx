import { Button, type ButtonProps } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useMay } from './Permitted';
import { useControlSize } from './size';

interface Props extends ButtonProps {
  /** Shown only to those who hold this permission. */
  needs: string;
}

export function AddButton({ needs, children, ...button }: Props): ReactElement | null {
  const [may, size] = [useMay([needs]), useControlSize()];
  if (!may) return null;
  return (
    <Button size={size} {...button}>
      <Plus /> {children}
    </Button>
  );
}
