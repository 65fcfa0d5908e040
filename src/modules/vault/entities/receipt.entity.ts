import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Refusal } from '../admission/admission.js';
import type { Provenance } from '../format/manifest.js';

export const RECEIPT_STATUSES = ['staged', 'archived', 'refused', 'lost', 'withdrawn'] as const;

/** `lost` means that the vault no longer has it whole, and that backfill should stage it again. */
export type ReceiptStatus = (typeof RECEIPT_STATUSES)[number];

/** One report on its way into the vault, and then the proof that it is there. */
@Entity('vault_receipts')
export class Receipt {
  @PrimaryColumn('text')
  taskId!: string;

  @Column('text')
  projectId!: string;

  @Column('text')
  sha256!: string;

  @Column('text')
  status!: ReceiptStatus;

  @Column('jsonb', { nullable: true, select: false })
  provenance!: Provenance | null;

  @Column('json', { nullable: true })
  refusal!: Refusal | null;

  @Column('bytea', { nullable: true, select: false })
  stagedReport!: Buffer | null;

  @Column('timestamptz')
  stagedAt!: Date;

  @Column('text', { nullable: true })
  batch!: string | null;

  @Column('text', { nullable: true })
  manifestSha256!: string | null;

  @Column('timestamptz', { nullable: true })
  archivedAt!: Date | null;

  @Column('timestamptz', { nullable: true })
  verifiedAt!: Date | null;

  /** When a withdrawn report was let go, after which no hold can keep it. */
  @Column('timestamptz', { nullable: true, select: false })
  purgedAt!: Date | null;
}
