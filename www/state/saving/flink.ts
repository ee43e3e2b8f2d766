// Saves the files that make Flink follow a placement, as one archive. The core writes them.
import { toolWorker } from "../../core/CoreWorker";
import type { Placement, Setting } from "../../core/types";
import { downloadZip, fileName } from "../../ui/download";
import { toast } from "../../ui/toasts";

/** `placedBy` goes in the file's name. */
export async function downloadForFlink(
  placedBy: string,
  placement: Placement,
  setting: Setting,
): Promise<void> {
  const { zip_base64, notes } = await toolWorker.call("export_flink", placement, { setting });
  const name = fileName(`${setting.scenario.name ?? ""} ${placedBy} flink`, "zip");
  downloadZip(name, zip_base64);
  if (notes.length > 0)
    toast("Flink will differ from this placement in some ways. README.txt in the archive says how.");
}
