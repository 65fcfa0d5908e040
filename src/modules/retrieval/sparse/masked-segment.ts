import type { Segment, SegmentDocument } from './segment.js';

/** A segment, less the documents that its corpus version has dropped or its caller may not read. */
export interface MaskedSegment {
  segment: Segment;
  /** 1 for each document that counts. */
  visible: Uint8Array;
}

export function maskSegment(
  segment: Segment,
  isVisible: (document: SegmentDocument, index: number) => boolean,
): MaskedSegment {
  const visible = new Uint8Array(segment.documents.length);
  segment.documents.forEach((each, at) => (visible[at] = Number(isVisible(each, at))));
  return { segment, visible };
}

export function visibleDocuments({ segment, visible }: MaskedSegment): SegmentDocument[] {
  return segment.documents.filter((_, at) => visible[at]);
}
