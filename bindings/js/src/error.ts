/** A call has failed. If it was `refused`, for a bad argument, file or setting, nothing has changed. */
export class TuskError extends Error {
  override readonly name = 'TuskError';

  constructor(
    message: string,
    readonly kind: 'refused' | 'out_of_memory' | 'failed' = 'refused',
  ) {
    super(message);
  }
}
