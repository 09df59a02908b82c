// The one variant of a benchmark that has the parameters op, type, scope and order.
WM_REFERENCE(atomics_operation)
WM_TIMED_DOMAIN_IF(op == Cas, "old=0..3, value=0..3")
WM_VECTOR_IF(op == Inc && exists<type>(op), "16, 16 -> 0")
WM_VECTOR_IF(op == Inc && exists<type>(op), "20, 16 -> 0")
WM_VECTOR_IF(op == Dec && exists<type>(op), "0, 16 -> 16")
WM_VECTOR_IF(op == Dec && exists<type>(op), "20, 16 -> 16")

// One PTX instruction, atom.order.scope.op.type. It is a template so that a skipped one is never compiled.
template <class T> __device__ T atomic(T *address, T value, wm::Table<T> table) {
    return atomic_as<op, scope, order>(address, value, table.shared);
}
WM_VARIANT_AS(atomic, atomic<type>)
WM_SKIP_IF(atomic, __CUDA_ARCH__ < 320 && sizeof(type) == 8 && op != Add && op != Exch && op != Cas,
           "this 64-bit atomic needs sm_32")
WM_SKIP_IF(atomic, __CUDA_ARCH__ < 600 && Traits<type>::is_real && !Traits<type>::is_float,
           "double and half2 atomics need sm_60")
WM_SKIP_IF(atomic, __CUDA_ARCH__ < 600 && scope != Device, "scopes need sm_60")
WM_SKIP_IF(atomic, __CUDA_ARCH__ < 700 && order != Relaxed, "acquire and release need sm_70")
WM_SKIP_IF(atomic, !exists<type>(op), "CUDA has no such atomic for this type")
