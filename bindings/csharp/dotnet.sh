# Puts `dotnet` on the PATH, from conda-forge if there is none, and keeps it quiet and offline.
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/platforms/common.sh"

if ! command -v dotnet >/dev/null; then
  conda_prefix "$root/build/dotnet" dotnet-sdk=8
  PATH=$PATH:$root/build/dotnet/lib/dotnet
fi
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_LTTNG=0
# No build server outlives the script.
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
