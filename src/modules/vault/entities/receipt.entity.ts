import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Refusal } from '../admission/admission.js';
import type { Provenance } from '../format/manifest.js';

export const RECEIPT_STATUSES = ['staged', 'archived', 'refused', 'lost', 'withdrawn'] as const;

/**
 * `lost` means that the vault has no intact copy, and that backfill should stage the report again.
 */
export type ReceiptStatus = (typeof RECEIPT_STATUSES)[number];

/**
 * A report's archival record. It holds the report while that is staged, and then says where in the
 * vault it is.
 */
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

  /** When a withdrawn report was purged. A later hold cannot keep it. */
  @Column('timestamptz', { nullable: true, select: false })
  purgedAt!: Date | null;
}
