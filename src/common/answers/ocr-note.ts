export const OCR_NOTE =
  'OCR read a quote from a scan, so check its figures and names against the original.';

/** Whether any of the claims rests on a quote that OCR read. */
export function citesOcr(claims: { citations: { ocr?: unknown }[] }[]): boolean {
  return claims.some(({ citations }) => citations.some(({ ocr }) => ocr === true));
}
