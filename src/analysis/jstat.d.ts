/** jstat ships no types. This is the part that we use. */
declare module 'jstat' {
  const jStat: {
    readonly studentt: {
      cdf(x: number, df: number): number;
      inv(p: number, df: number): number;
    };
  };
  export default jStat;
}
