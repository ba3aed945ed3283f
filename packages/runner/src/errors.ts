/** Tells a full disk from other failures. */

/** The engine tells of a full disk in the system's words, or only as a record that it cannot write. */
export function isDiskFull(error: unknown): boolean {
  const { code, message } = Object(error);
  return /\b(ENOSPC|EDQUOT|EFBIG|record_failed)\b|No space left on device|Disk quota exceeded|File too large/.test(
    `${code} ${message}`,
  );
}
