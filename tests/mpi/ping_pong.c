// Prints the seconds that a message of each given size takes one way, in the fastest batch.
// ping-pong.mjs is the same in JavaScript.

#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kBatches = 20, kBytesInBatch = 8 << 20, kMostTrips = 256 };

static double measure(int rank, int bytes) {
  char* data = malloc(bytes);
  memset(data, 1, bytes);
  const int wanted = (kBytesInBatch + bytes - 1) / bytes;
  const int trips = wanted < kMostTrips ? wanted : kMostTrips;
  double least = INFINITY;
  for (int batch = 0; batch < kBatches; ++batch) {
    const double start = MPI_Wtime();
    for (int trip = 0; trip < trips; ++trip) {
      if (rank == 0) MPI_Send(data, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
      MPI_Recv(data, bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      if (rank == 1) MPI_Send(data, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    }
    const double seconds = (MPI_Wtime() - start) / (2 * trips);
    if (seconds < least) least = seconds;
  }
  free(data);
  return least;
}

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int index = 1; index < count; ++index) {
    const double seconds = measure(rank, (int)strtol(arguments[index], NULL, 10));
    if (rank == 0) printf("%g\n", seconds);
  }
  MPI_Finalize();
}
