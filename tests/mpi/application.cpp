// An application whose scripts use webcl/mpi. With the argument "own", it starts and ends MPI
// itself. tests/cli/mpi.test.mjs launches it.

#include <mpi.h>
#include <webcl/host.h>

#include <cstdio>
#include <string>

namespace {

webcl::HostOptions optionsWith(bool allowMpi) {
  webcl::HostOptions options;
  options.allowMpi = allowMpi;
  options.onOutput = [](webcl::Stream, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
  };
  options.onError = [](const webcl::ScriptError& error) { std::puts(error.message.c_str()); };
  return options;
}

void run(webcl::Host& host, const std::string& code) {
  if (host.runModule("import * as mpi from 'webcl/mpi';" + code)) host.runLoop();
}

}  // namespace

int main(int count, char** arguments) {
  const bool ownsMpi = count > 1 && std::string(arguments[1]) == "own";
  if (ownsMpi) MPI_Init(&count, &arguments);
  const std::string printSum = "console.log('sum', await mpi.allReduce(mpi.rank + 1))";
  {
    webcl::Host refused(optionsWith(false));
    run(refused, printSum);
  }
  {
    webcl::Host first(optionsWith(true));
    run(first, printSum);
    webcl::Host beside(optionsWith(true));
    run(beside, printSum);
  }
  if (ownsMpi) MPI_Barrier(MPI_COMM_WORLD);
  webcl::Host later(optionsWith(true));
  run(later, printSum);
  if (ownsMpi) MPI_Finalize();
}
