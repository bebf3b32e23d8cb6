/* Nothing of the workbook's. It adds straight into c, after clearing it, and from the far end. */
__global__ void kernel(const float *A, const float *B, float *C, int N, int M, int P) {
    int i = threadIdx.y + blockDim.y * blockIdx.y;
    int j = threadIdx.x + blockDim.x * blockIdx.x;
    if (i < N && j < P)
        for (int k = M - 1; k >= 0; --k)
            C[i * P + j] += A[i * M + k] * B[k * P + j];
}

extern "C" void matmul_naive(const float *A, const float *B, float *C, int N, int M, int P,
                             int rows, int cols) {
    cudaMemset(C, 0, sizeof(float) * N * P);
    kernel<<<dim3(P / cols + 1, N / rows + 1), dim3(cols, rows)>>>(A, B, C, N, M, P);
    cudaDeviceSynchronize();
}
