/** The text of the script in `worker/`, which www/build/python.js bundles. */
declare module "virtual:sandbox-worker" {
  const script: string;
  export default script;
}
